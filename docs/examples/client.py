import itertools
import json
import subprocess


class Rescorer:
    """Keeps a pipeline running, and asks it about one list at a time."""

    def __init__(self, pipeline: str) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(pipeline, shell=True, stdin=pipe, stdout=pipe, encoding="utf-8")
        self.ids = itertools.count()

    def rank(self, scores: dict[str, float]) -> list[str]:
        """Takes each hypothesis with the decoder's score, and returns them best first."""
        assert self.process.stdin and self.process.stdout and scores
        number = next(self.ids)
        lines = [json.dumps({"id": number, "text": text, "score": score}) for text, score in scores.items()]
        print(*lines, "", sep="\n", file=self.process.stdin, flush=True)
        answer = iter(self.process.stdout.readline, "\n")
        return [json.loads(line)["text"] for line in answer]  # raises if the pipeline has ended


if __name__ == "__main__":
    rescorer = Rescorer("ngram-score | combine")
    print(rescorer.rank({"wreck a nice beach": -1.0, "recognise speech": -1.5}))
    print(rescorer.rank({"a nice peach": -2.0, "a nice beach": -2.1}))
