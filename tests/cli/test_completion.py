import pytest

from parlour.games import NAMES, PROGRAMS


def test_bash_completes_commands_and_options(shell):
    ask = """COMP_WORDS=({}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1)); _shtab_{}; echo "${{COMPREPLY[@]}}" """
    script = "; ".join(
        ask.format(words, words.split()[0]) for words in ("parlour ro", "thew --cl", "parlour daily w")
    )
    done = shell(f"parlour completion bash > complete && bash -c '. ./complete; {script}'")
    assert done.stdout.split() == ["robots", "--classic", list(NAMES)[-1]]


@pytest.mark.parametrize("name", ["zsh", "tcsh"])
def test_the_other_shells_get_a_script_for_every_program(shell, name):
    done = shell(f"parlour completion {name}")
    assert (done.returncode, done.stderr) == (0, "")
    assert all(word in done.stdout for word in (*PROGRAMS, "classic"))
