"""Learning dots: the course, and the way to the puzzles, practice and the analysis board."""

from parlour.app.dots import puzzles
from parlour.app.dots.analyst import Analyst
from parlour.app.dots.exercise import Task, solve
from parlour.app.dots.importing import analysis_menu
from parlour.app.play import series
from parlour.app.play.request import Request
from parlour.app.visit import Visit
from parlour.core.keymap import LEAVE
from parlour.core.pages import BACK, Entry, Menu, Offer, Text
from parlour.games.dots.coach.lessons import LESSONS, Lesson
from parlour.games.dots.game import GAME

_LESSON_KEYS = "1234567890n"


def learn(visit: Visit) -> None:
    while chosen := visit.choose(lambda: _menu(visit)):
        if chosen.action == "practice":
            series.play(visit, Request(GAME, {"practice": True}))
        elif chosen.action == "analyse":
            analysis_menu(visit)
        else:
            with Analyst(visit) as analyst:
                if chosen.action.isdigit():
                    _course(visit, analyst, int(chosen.action))
                else:
                    puzzles.offer(visit, analyst, chosen.action)


def _menu(visit: Visit) -> Menu:
    done = visit.memory.recall("lessons")
    entries = [
        Entry(str(index), lesson.title, "done" if done.get(lesson.title) else "a lesson", _LESSON_KEYS[index])
        for index, lesson in enumerate(LESSONS)
    ]
    entries += puzzles.entries(visit)
    entries.append(Entry("practice", "Practice", "a whole game, with a coach", "p"))
    entries.append(Entry("analyse", "Analyse", "any position, or a game from elsewhere", "a"))
    return Menu("Learn to win at dots", entries, logo="LEARN")


def _course(visit: Visit, analyst: Analyst, first: int) -> None:
    for lesson in LESSONS[first:]:  # each leads on to the next
        if not _lesson(visit, analyst, lesson):
            return


def _lesson(visit: Visit, analyst: Analyst, lesson: Lesson) -> bool:
    """Teach one lesson, and say whether the learner followed it to its end and wants the next."""
    offers = Offer("try", "try it"), Offer(BACK, "back", LEAVE)
    if visit.decide(Text(lesson.text, offers, title=lesson.title)) == BACK:
        return False

    def note_done(slipped: bool) -> str:
        if exercise is lesson.exercises[-1]:
            visit.memory.note("lessons", {lesson.title: True})
        return ""

    for exercise in lesson.exercises:
        if not solve(visit, analyst, Task(exercise.position(), exercise.task, lesson.title, note_done)):
            return False
    return True
