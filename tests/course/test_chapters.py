"""The chapters say what the programs do, and say the same in both languages."""

import ast
import doctest
import re
import sys
import textwrap

import pytest

from helpers import ROOT

COURSE, EXAMPLES = ROOT / "docs/course", ROOT / "examples"
PROGRAMS = sorted(path.stem for path in EXAMPLES.glob("ch*.py"))
each_chapter = pytest.mark.parametrize("program", PROGRAMS)


def chapter(program, ending=".md"):
    return (COURSE / (program.removeprefix("ch").replace("_", "-") + ending)).read_text("utf-8")


def fenced(text, kind):
    return re.findall(rf"^```{kind}\n(.*?)^```$", text, re.MULTILINE | re.DOTALL)


def test_there_are_ten_chapters_in_each_language_and_the_contents_lead_to_them():
    for contents, ending in ("README.md", ".md"), ("README.ko.md", ".ko.md"):
        listed = re.findall(r"^\| \[.*\]\((.*?)\)", (COURSE / contents).read_text("utf-8"), re.M)
        assert len(listed) == 10
        assert listed == [program[2:].replace("_", "-") + ending for program in PROGRAMS]


@each_chapter
def test_every_listing_is_the_programs_own_lines(program):
    files = [program, "terminal"] if program == "ch03_keys" else [program]
    source = "\n" + "".join((EXAMPLES / f"{name}.py").read_text("utf-8") for name in files)
    listings = fenced(chapter(program), "python")
    assert listings
    for listing in listings:
        # A method is listed without its class, and so without its indent.
        assert "\n" + listing in source or "\n" + textwrap.indent(listing, "    ") in source


@each_chapter
def test_both_languages_have_the_same_code_sections_and_exercises(program):
    english, korean = chapter(program), chapter(program, ".ko.md")
    for kind in "python", "pycon", "console", "sh":
        assert fenced(korean, kind) == fenced(english, kind)
    for screen in fenced(english, "text"):
        assert "Q quits" not in screen or screen in korean
    for start in r"^## ", r"^\d\. ":
        assert len(re.findall(start, korean, re.M)) == len(re.findall(start, english, re.M))
    assert "## Exercises" in english and "## In Chagok" in english


@each_chapter
@pytest.mark.slow
def test_what_the_reader_types_gives_what_the_chapter_shows(program, example, capsys):
    text = chapter(program)
    typed = doctest.DocTestParser().get_doctest("".join(fenced(text, "pycon")), {}, program, "", 0)
    assert doctest.DocTestRunner().run(typed).failed == 0
    for session in fenced(text, "console"):
        command, _, output = session.partition("\n")
        example(program).main(command.split()[3:])
        assert capsys.readouterr().out == output


def test_the_first_program_prints_the_chapters_picture(example, capsys):
    example("ch01_board").main()
    assert capsys.readouterr().out == fenced(chapter("ch01_board"), "text")[0]


def test_only_the_window_needs_more_than_python():
    for path in EXAMPLES.glob("*.py"):
        allowed = {*sys.stdlib_module_names, *PROGRAMS, "terminal"}
        if path.stem == "ch07_window":
            allowed.add("pygame")
        for node in ast.walk(ast.parse(path.read_text("ascii"))):
            if isinstance(node, ast.Import):
                assert {name.name for name in node.names} <= allowed
            elif isinstance(node, ast.ImportFrom):
                assert node.module in allowed
