"""What the benchmarks share: made-up data, timing, and the table of results."""

import random
import subprocess
import time
import warnings

import numpy

import pyclust

numpy.warnings = warnings  # pyclustering still looks for it there

warnings.simplefilter("ignore")  # the peers warn when they are stopped after a set number of rounds

RACES = {}


def race(function):
    """Register a generator of (work, peer's name, ours, theirs, agree) under its own name."""
    RACES[function.__name__] = function
    return function


def blobs(n, d, k, seed=0, spread=1):
    """n points round k centres that are uniform in ±10, and the blob of each."""
    draw = random.Random(seed)
    centers = [[draw.uniform(-10, 10) for _ in range(d)] for _ in range(k)]
    labels = [i % k for i in range(n)]
    draw.shuffle(labels)
    return [[draw.gauss(x, spread) for x in centers[label]] for label in labels], labels


def uniform(n, d, seed=0):
    """n points with no clusters in them, where bounds help least."""
    draw = random.Random(seed)
    return [[draw.random() for _ in range(d)] for _ in range(n)]


def alike(ours, labels):
    """Border points and equal edges may go either way, so the labels need only be much alike."""
    index = pyclust.adjusted_rand(ours.labels, labels)
    return index == 1 or (index > 0.85 and f"adjusted Rand {index:.3f}")


class FromR(list):
    """Numbers from R, with the `seconds` that R spent on them."""


def in_r(expression, points):
    """Evaluate an expression of the matrix x, with R's cluster package."""
    script = f"""library(cluster); x <- as.matrix(read.table(file("stdin")))
        start <- Sys.time(); answer <- {expression}
        cat(sprintf("%.17g", c(as.numeric(Sys.time() - start, units = "secs"), answer)))"""
    table = "".join(" ".join(map(repr, point)) + "\n" for point in points)
    output = subprocess.check_output(["Rscript", "-e", script], input=table, text=True)
    seconds, *numbers = map(float, output.split())
    answer = FromR(numbers)
    answer.seconds = seconds
    return answer


def timed(function, budget=2.0):
    """The best time of up to five calls, and the answer. A peer in R reports its own time."""
    times = []
    while len(times) < 5 and sum(times) < budget:
        start = time.perf_counter()
        answer = function()
        times.append(getattr(answer, "seconds", time.perf_counter() - start))
    return min(times), answer


def report(name):
    """Run one race and print its rows. True if every answer that can be compared agrees."""
    agreed = True
    for work, peer, ours, theirs, agree in RACES[name]():
        (our_time, our_answer), (their_time, their_answer) = timed(ours), timed(theirs)
        same = agree(our_answer, their_answer) if agree else None
        agreed &= same is None or bool(same)
        verdict = {None: "not compared", True: "same", False: "DIFFERENT"}.get(same, same)
        print(
            f"| {work} | {peer} | {our_time:.3g} | {their_time:.3g} "
            f"| {their_time / our_time:.3g}× | {verdict} |",
            flush=True,
        )
    return agreed
