"""The web book, which is made from the lessons and the docs. It is no part of the package.

    __main__    the one command: an environment, Pyodide, Sphinx and a server
    conf        Sphinx's settings
    pages       every page that Sphinx reads, written afresh for each build
    prose       a lesson's docstring as HTML
    widgets     the HTML of a player, a playground and an exercise
    runs        each chapter's example, and the playground's run
    exercises   a lesson with one step blank, and its marking
    editor      that step alone, as the browser shows it
    animation   the README's moving picture

runs, exercises and editor also run in the browser, where static/worker.js calls them.
"""
