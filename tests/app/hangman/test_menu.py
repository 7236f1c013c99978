from parlour.app import daily
from parlour.app.hangman.menu import hangman_menu
from parlour.app.home.menu import arrive
from parlour.core.pages import Ending, Menu, Play, Question, Text
from parlour.games.hangman.game import GAME, LEADERBOARDS
from parlour.games.hangman.words.word_list import bundled
from parlour.store.settings import Settings
from tests.script import Until


def typed(letters):
    return [f"type {letter}" for letter in letters]


def test_a_game_in_french_is_ranked_with_its_language(run, profile):
    def best_letter(page):
        return "type " + GAME.bot({"mode": "normal", "language": "fr"}, None)(page.view, None)

    steps = ["more:hangman", "next language", "start", *[best_letter] * 14, "quit"]
    visit = run(arrive, *steps, lambda page: "answer yes" if page.question else "")
    assert visit.front.shown(Ending)[0].play.view.answer in bundled("normal", "fr")
    [row] = profile.scores().table(GAME, LEADERBOARDS["normal"])
    assert row.details["Language"] == "French"


def test_the_daily_stays_english(run, profile):
    spanish = profile._replace(settings=Settings(language="es"))
    visit = run(lambda visit: daily.play(visit, GAME.name), profile=spanish)
    assert visit.front.page.view.language == "en"


def test_a_word_for_a_friend_is_hidden_and_the_next_game_asks_for_another(run):
    visit = run(hangman_menu, "friend", "answer Ice  Cream", "answer cold", *typed("cera"), "again")
    word, clue, next_word = visit.front.shown(Question)
    assert word.hidden and next_word.hidden and not clue.hidden
    first = visit.front.shown(Play)[0].view
    assert (first.mask, first.clue) == ("i__ ____m", "cold")
    assert "cream" not in repr(first)
    assert visit.front.shown(Ending)[0].headline.startswith("All solved")


def test_a_hint_does_not_know_a_friend_s_word(run):
    hinted = Until(lambda page: "Hint" in page.remarks.note)
    visit = run(hangman_menu, "friend", "answer pzzzzt", "answer ", "hint", hinted)
    assert not visit.front.page.remarks.note.startswith("Hint: Z")


def test_a_friend_s_word_that_cannot_be_played_is_refused_without_being_shown(run):
    [apology] = run(hangman_menu, "friend", "answer r2d2").front.shown(Text)
    assert "not all letters" in apology.text and "r2d2" not in apology.text


def test_a_word_file_is_played_with_its_clues_and_read_again_once_edited(run, tmp_path):
    path = tmp_path / "words"
    path.write_text("cat - purrs\nr2d2\n")

    def edit(page):
        path.write_text("horse - neighs\n")
        return "again"

    plays = run(hangman_menu, "file", f"answer {path}", "type a", edit).front.shown(Play)
    assert plays[0].remarks.note.startswith("Skipped 1 line")
    assert (plays[0].view.clue, plays[-1].view.clue) == ("purrs", "neighs")


def test_a_file_that_cannot_be_read_is_asked_for_again(run):
    visit = run(hangman_menu, "file", "answer nothing.csv", "back")
    assert "cannot read" in visit.front.shown(Text)[0].text
    assert visit.front.page.default == "nothing.csv"


def test_a_hall_offers_no_file_and_opens_none(run, profile, tmp_path):
    visit = run(hangman_menu, "file", "answer words", profile=profile._replace(may_name_files=False))
    assert not {"file", "lists"} & {entry.action for entry in visit.front.shown(Menu)[0].entries}
    assert "names a file" in visit.front.page.text
