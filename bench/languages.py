"""Times the forms of tests/bindings/horde.c against each other, in turns, by the processor time of each process.

scripts/bench-languages runs it. The table is Markdown.
"""

import argparse
import os
import shlex
import subprocess
import sys
from contextlib import ExitStack, suppress


def take_turn(name: str, game: "subprocess.Popen[str]", frames: int) -> tuple[str, str, float]:
    """Gives the hash, the instruction set and the seconds."""
    assert game.stdin and game.stdout
    with suppress(BrokenPipeError):
        os.write(game.stdin.fileno(), b"%d\n" % frames)
    answer = game.stdout.readline().split()
    if not answer:
        sys.exit(f"{name} has stopped")
    return answer[0], answer[2], float(answer[3])


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench-languages", description=__doc__)
    parser.add_argument("--agents", type=int, default=100_000)
    parser.add_argument("--turns", type=int, default=60, help="timed turns of each entry, after one to warm up")
    parser.add_argument("--slice", type=int, default=20, help="frames in a turn")
    parser.add_argument(
        "--entry",
        nargs=3,
        action="append",
        required=True,
        metavar=("NAME", "YARDSTICK", "COMMAND"),
        help="YARDSTICK names an entry, and {} in COMMAND is the number of agents",
    )
    options = parser.parse_args()
    if min(options.agents, options.turns, options.slice) < 1:
        parser.error("--agents, --turns and --slice must be at least 1")

    with ExitStack() as stack:
        games = {}
        for name, _, command in options.entry:
            words = [word.replace("{}", str(options.agents)) for word in shlex.split(command)]
            game = subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
            games[name] = stack.enter_context(game)
        costs: dict[str, list[float]] = {name: [] for name in games}
        order = list(games)
        for turn in range(options.turns + 1):
            order.append(order.pop(0))
            answers = {name: take_turn(name, games[name], options.slice) for name in order}
            if len({answer[0] for answer in answers.values()}) > 1:
                sys.exit(f"the hashes differ: {answers}")
            for name in games if turn else ():
                costs[name].append(1000 * answers[name][2] / options.slice)

    print("| From | Kernels | ms a frame | Against |\n|---|---|---|---|")
    for name, yardstick, _ in options.entry:
        ratio = "" if name == yardstick else f"{sum(costs[name]) / sum(costs[yardstick]):.2f} times {yardstick}"
        print(f"| {name} | {answers[name][1]} | {sum(costs[name]) / options.turns:.2f} | {ratio} |")


if __name__ == "__main__":
    main()
