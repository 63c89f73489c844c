"""How many first bags allow each opener, and how well the guide builds each form of Chains."""

from statistics import median

from chagok.hosts.course import course_files
from chagok.learn.lesson_file import read_course
from chagok.learn.openers import deal, first_bag, read_openers
from chagok.learn.task import is_solved, play_through

BAGS, GAMES = range(1000, 1500), range(1000, 1050)  # seeds


def main():
    for opener in read_openers(course_files("openers")):
        allowed = sum(bool(deal(opener, first_bag(seed)).task) for seed in BAGS)
        print(f"{opener.title.render(str)}: {allowed} of {len(BAGS)} bags", flush=True)
    for lesson in read_course(course_files("chains")):
        for make in dict.fromkeys(each.task for each in lesson.exercises if each.is_form):
            matches = [play_through(make(seed)) for seed in GAMES]
            pairs = [match.game.pieces for match in matches if is_solved(match)]
            print(
                f"{lesson.name}: {len(pairs)} of {len(GAMES)}, median {median(pairs)} pairs",
                flush=True,
            )


if __name__ == "__main__":
    main()
