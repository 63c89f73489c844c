"""The child's side of `server/checker.py`. Each job, and each answer, is a size and a pickle."""

import os
import pickle
import struct
import sys

SIZE = struct.Struct(">I")


def answer_jobs() -> None:
    """Run jobs until the server closes the pipe, or dies."""
    jobs, answers = sys.stdin.buffer, sys.stdout.buffer
    while header := jobs.read(SIZE.size):
        (size,) = SIZE.unpack(header)
        data = jobs.read(size)
        if len(data) < size:
            return
        job, arguments = pickle.loads(data)
        answer = pickle.dumps(job(*arguments))
        try:
            answers.write(SIZE.pack(len(answer)) + answer)
            answers.flush()
        except OSError:
            os._exit(0)  # an ordinary exit would try to flush again, and complain
