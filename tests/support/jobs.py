"""Work for `map_transcripts`, in a module that a new process can import."""

import os

from extractors.errors import BadInputError


def shout(transcript):
    if transcript.id == "bad":
        raise BadInputError(f"{transcript.path}: no good")
    if transcript.id == "bug":
        raise KeyError("oops")
    if transcript.id == "crash":
        os._exit(1)
    return transcript.id.upper()


def process_id(transcript):
    return os.getpid()
