"""Figures as Markdown tables."""


def seconds(timing):
    if timing is None:
        return ""
    return f"{timing.seconds:.3g} s" if timing.seconds < 999 else f"{timing.seconds:.0f} s"


def memory(timing):
    return f"{timing.peak_mb:.0f} MB" if timing and timing.peak_mb else ""


def multiple(ratio):
    return f"{ratio:.2f}× its time" if ratio > 0.5 else f"{1 / ratio:.1f}× faster"


def line(cells):
    return f"| {' | '.join(cells)} |"


def heading(*columns):
    return f"{line(columns)}\n{line(['---'] * len(columns))}"


def figure_lines(figures):
    yield heading("work", "time", "peak", "beside", "ratio", "target", "note")
    for work, ours, peer, theirs, limit, note in figures:
        ratio = ours.seconds / theirs.seconds if ours and theirs else None
        target = ""
        if limit and ratio:
            target = f"{multiple(limit)}: {'met' if ratio <= limit else '**missed**'}"
        beside = f"{peer}: {seconds(theirs)}" if theirs else ""
        cells = [work, seconds(ours), memory(ours), beside, multiple(ratio) if ratio else ""]
        yield line([*cells, target, note])
