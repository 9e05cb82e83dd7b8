"""A text's dependency tree and phrase tree as SVG."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from html import escape
from itertools import accumulate

from sngdb.display import width_of
from sngdb.rows import Row

# The colours are attributes, not styles, so that a saved picture keeps them.
INKS = {"equal": "#1a7f4b", "related": "#9a6700", "alone": "#c2372f", "aside": "#7a8494"}
_WORD_LETTER, _LABEL_LETTER, _GAP = 7.2, 6.2, 14
_ARC_STEP, _PHRASE_STEP = 19, 27


def _columns(tokens: Sequence[Row], label: str) -> tuple[dict[int, int], int]:
    """Each token's centre, with room for one of its labels, and the whole width."""
    widths = [
        max(_WORD_LETTER * width_of(token["form"]), _LABEL_LETTER * width_of(token[label] or ""))
        + _GAP
        for token in tokens
    ]
    centres = (
        round(end - width / 2) for end, width in zip(accumulate(widths), widths, strict=True)
    )
    return dict(zip((token["position"] for token in tokens), centres, strict=True)), round(
        sum(widths)
    )


def _text(x: float, y: float, text: str | None, attributes: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}"{attributes}>{escape(text or "")}</text>'


def _picture(title: str, width: int, height: int, lines: str, labels: str, words: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="{title}" width="{width}" '
        f'height="{height}" viewBox="0 0 {width} {height}" text-anchor="middle" '
        'font-family="Helvetica, Arial, sans-serif">'
        f'<path d="{lines}" fill="none" stroke="#98a2b3"/>'
        '<g font-size="10.5" fill="#475467" stroke="#fff" stroke-width="4" stroke-linejoin="round" '
        f'paint-order="stroke">{labels}</g><g font-size="13">{words}</g></svg>'
    )


def _words(tokens: Sequence[Row], states: Mapping[int, str], x: Mapping[int, int], y: int) -> str:
    return "".join(
        _text(x[t["position"]], y, t["form"], f' fill="{INKS[states[t["position"]]]}"')
        for t in tokens
    )


def dependency_tree(tokens: Sequence[Row], states: Mapping[int, str]) -> str:
    """Arcs over the words, each above those that it spans. Empty with no dependencies."""
    attached = [token for token in tokens if token["head"] is not None and token["is_word"]]
    if not attached:
        return ""
    x, width = _columns(tokens, "relation")
    tallest: defaultdict[int, int] = defaultdict(int)  # Over the gap after each position.
    levels = {}
    arcs = [token for token in attached if token["head"]]
    for token in sorted(arcs, key=lambda token: abs(token["head"] - token["position"])):
        gaps = range(*sorted((token["head"], token["position"])))
        levels[token["position"]] = level = 1 + max(tallest[gap] for gap in gaps)
        tallest.update(dict.fromkeys(gaps, level))
    base = _ARC_STEP * (max(levels.values(), default=0) + 1) + 12
    lines, labels = [], []
    for token in attached:
        end = x[token["position"]]
        if token["head"]:
            way = 1 if token["position"] > token["head"] else -1
            start, top = x[token["head"]] + 5 * way, base - _ARC_STEP * levels[token["position"]]
            bend = 7 * way
            lines.append(f"M{start} {base}V{top + 7}q0 -7 {bend} -7H{end - bend}q{bend} 0 {bend} 7")
            labels.append(_text((start + end) / 2, top + 3, token["relation"]))
        else:
            lines.append(f"M{end} 14")
            labels.append(_text(end, 10, "root"))
        lines.append(f"V{base}m-3 -5l3 5l3 -5")
    labels += [_text(x[token["position"]], base + 31, token["tag"]) for token in tokens]
    words = _words(tokens, states, x, base + 16)
    return _picture("Dependency tree", width, base + 38, "".join(lines), "".join(labels), words)


def phrase_tree(tokens: Sequence[Row], phrases: Sequence[Row], states: Mapping[int, str]) -> str:
    """Phrases over the tags and words, each one step above its tallest child."""
    x, width = _columns(tokens, "tag")
    children = defaultdict(list)  # The centre and level of each phrase's children.
    for token in tokens:
        children[token["phrase"] or 0].append((x[token["position"]], 0))
    nodes = []
    # In reverse preorder every child comes before its parent.
    for phrase in [*reversed(phrases), {"constituent": 0, "parent": None, "label": "ROOT"}]:
        if below := children[phrase["constituent"]]:
            centre = round((min(below)[0] + max(below)[0]) / 2)
            level = 1 + max(level for _, level in below)
            children[phrase["parent"]].append((centre, level))
            nodes.append((phrase["label"], centre, level, below))
    base = 14 + _PHRASE_STEP * nodes[-1][2]
    lines = []
    labels = [_text(x[token["position"]], base, token["tag"]) for token in tokens]
    for label, centre, level, below in nodes:
        y = base - _PHRASE_STEP * level
        labels.append(_text(centre, y, label, ' font-weight="bold"'))
        for child, its_level in below:
            bend, end = y + _PHRASE_STEP - 11, base - _PHRASE_STEP * its_level - 11
            lines.append(f"M{centre} {y + 4}L{child} {bend}V{end}")
    words = _words(tokens, states, x, base + 17)
    return _picture("Phrase tree", width, base + 24, "".join(lines), "".join(labels), words)
