"""Pictures, as SVG. Each function returns an Svg, which shows in a notebook and has save(path).

points      scatter, and steps, which draws a small scatter plot for each round of a method
trees       dendrogram
heatmaps    heatmap
profiles    curve, reachability and silhouettes

Supporting code:

svg         SVG elements and the finished picture
axes        scales, ticks and titles
marks       the colour and shape of each cluster, and the legend
projection  from any number of columns to two
"""

from .heatmaps import heatmap
from .points import scatter, steps
from .profiles import curve, reachability, silhouettes
from .svg import Svg
from .trees import dendrogram

__all__ = [
    "Svg",
    "curve",
    "dendrogram",
    "heatmap",
    "reachability",
    "scatter",
    "silhouettes",
    "steps",
]
