"""The child's side of `server/checker.py`. Each job, and each answer, is a size and a pickle."""

import pickle
import struct
import sys

SIZE = struct.Struct(">I")


def answer_jobs() -> None:
    """Run jobs until the server closes the pipe, or dies."""
    jobs, answers = sys.stdin.buffer, sys.stdout.buffer
    while header := jobs.read(SIZE.size):
        (size,) = SIZE.unpack(header)
        job, arguments = pickle.loads(jobs.read(size))
        answer = pickle.dumps(job(*arguments))
        answers.write(SIZE.pack(len(answer)) + answer)
        answers.flush()
