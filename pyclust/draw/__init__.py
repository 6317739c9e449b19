"""Pictures, as SVG. Each function returns an Svg, which shows in a notebook and has save(path).

points      scatter
trees       dendrogram
heatmaps    heatmap
profiles    curve, reachability and silhouettes
sheets      steps, which lays the frames of a run side by side
players     player, which gives them as a page of HTML

Supporting code:

scenes/     each method's mechanism, frame by frame
shapes      what a frame is made of
stage       the points on a plane, for the scenes
film        from scenes to SVG
svg         SVG elements and the finished picture
axes        scales, ticks and titles
marks       the colour and shape of each cluster, and the legend
projection  from any number of columns to two
"""

from .heatmaps import heatmap
from .players import Player, player
from .points import scatter
from .profiles import curve, reachability, silhouettes
from .sheets import steps
from .svg import Svg
from .trees import dendrogram

__all__ = [
    "Player",
    "Svg",
    "curve",
    "dendrogram",
    "heatmap",
    "player",
    "reachability",
    "scatter",
    "silhouettes",
    "steps",
]
