"""Train the fair Easthaven player from random weights, and write its weights file."""

import argparse
import hashlib
import sys
import time
from pathlib import Path

from kabal_engine.blind import weights

from .native import Learner, TrainingFailed
from .schedule import GAMES, Lesson, courses


def take_course(seed: int, number: int, lessons: list[Lesson], weights_file: bytes) -> bytes:
    learner = Learner(seed + (number << 32))
    if weights_file:
        learner.load(weights_file)
    for index, lesson in enumerate(lessons, 1):
        won = learner.teach(lesson)
        print(
            f"Course {number + 1}, lesson {index} of {len(lessons)}, after {time.process_time():.0f} s of CPU: "
            f"won {won / lesson.games:.1%} of {lesson.games:,} games, with effort {lesson.effort}",
            flush=True,
        )
    return learner.weights_file()


def train(seed: int, games: int) -> bytes:
    weights_file = b""
    for number, lessons in enumerate(courses(games)):
        weights_file = take_course(seed, number, lessons, weights_file)
    return weights_file


def main() -> None:
    shipped = Path(weights.__file__).with_name(weights.FILE_NAME)
    parser = argparse.ArgumentParser(prog="python -m scripts.trainer", description=__doc__)
    parser.add_argument("--seed", type=int, default=1, help="of the first weights and every shuffle (default: 1)")
    parser.add_argument("--games", type=int, default=GAMES, help=f"how many to play (default: {GAMES})")
    parser.add_argument(
        "--out", type=Path, default=shipped, help="the file to write (default: the one that is shipped)"
    )
    options = parser.parse_args()
    if options.games < 1:
        parser.error("--games must be at least 1")
    if options.out.is_dir() or not options.out.parent.is_dir():
        parser.error(f"--out must name a file in a folder that exists, and {options.out} does not")
    try:
        data = train(options.seed, options.games)
    except TrainingFailed as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit("Stopped. Nothing was written.")
    options.out.write_bytes(data)
    print(f"Wrote {options.out}, whose SHA-256 is {hashlib.sha256(data).hexdigest()}")


if __name__ == "__main__":
    main()
