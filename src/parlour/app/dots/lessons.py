"""Learning dots: the course, endless puzzles, and the way to a practice game."""

import os

from parlour.app.dots.exercise import solve
from parlour.app.play import series
from parlour.app.play.request import Request
from parlour.app.visit import Visit
from parlour.core.keymap import LEAVE
from parlour.core.pages import BACK, Entry, Menu, Offer, Text
from parlour.core.rng import Rng
from parlour.games.dots.coach.judge import Judge
from parlour.games.dots.coach.lessons import LESSONS, Lesson
from parlour.games.dots.coach.puzzles import GRADES, new_puzzle
from parlour.games.dots.game import GAME

_MEGABYTES = 16  # plenty, for positions that are proved in a moment
_PUZZLE_TASK = "You can win, but not with the obvious move."


def learn(visit: Visit) -> None:
    judge = Judge(_MEGABYTES)
    while chosen := visit.choose(lambda: _menu(visit)):
        if chosen.action == "practice":
            series.play(visit, Request(GAME, {"practice": True}))
        elif chosen.action in GRADES:
            _puzzles(visit, judge, chosen.action)
        else:
            for lesson in LESSONS[int(chosen.action) :]:  # each leads on to the next
                if not _lesson(visit, judge, lesson):
                    break


def _menu(visit: Visit) -> Menu:
    done = visit.memory.recall("lessons")
    entries = [
        Entry(str(index), lesson.title, "done" if done.get(lesson.title) else "a lesson", str(index + 1))
        for index, lesson in enumerate(LESSONS)
    ]
    for name, key in zip(GRADES, "emx", strict=True):
        detail = GRADES[name].about
        if solved := _solved(visit, name):
            detail += f" · {solved} solved"
        entries.append(Entry(name, f"{name.capitalize()} puzzles", detail, key, gap=key == "e"))
    entries.append(Entry("practice", "Practice", "a whole game, with a coach", "p", gap=True))
    return Menu("Learn to win at dots", entries, logo="LEARN")


def _lesson(visit: Visit, judge: Judge, lesson: Lesson) -> bool:
    """Teach one lesson, and say whether the learner followed it to its end and wants the next."""
    offers = Offer("try", "try it"), Offer(BACK, "back", LEAVE)
    if visit.decide(Text(lesson.text, offers, title=lesson.title)) == BACK:
        return False

    def note_done(hinted: bool) -> None:
        if exercise is lesson.exercises[-1]:
            visit.memory.note("lessons", {lesson.title: True})

    for exercise in lesson.exercises:
        if not solve(visit, judge, exercise.position(), exercise.task, lesson.title, note_done):
            return False
    return True


def _puzzles(visit: Visit, judge: Judge, grade: str) -> None:
    def count(hinted: bool) -> None:
        if not hinted:
            visit.memory.note("puzzles", {grade: _solved(visit, grade) + 1})

    rng = Rng(os.urandom(12).hex())
    while solve(visit, judge, new_puzzle(GRADES[grade], judge, rng), _PUZZLE_TASK, f"{grade} puzzle", count):
        pass


def _solved(visit: Visit, grade: str) -> int:
    count = visit.memory.recall("puzzles").get(grade)
    return count if type(count) is int else 0
