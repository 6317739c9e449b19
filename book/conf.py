"""Sphinx's settings."""

project = html_title = "pyclust"
extensions = ["myst_parser"]
myst_enable_extensions = ["html_image"]
myst_heading_anchors = 4
smartquotes = False  # which would make a dash of --option
highlight_language = "none"

html_theme = "furo"
html_static_path = ["static"]
html_css_files = ["book.css"]
html_js_files = [("book.js", {"type": "module"})]
html_favicon = "static/icon.svg"
html_copy_source = html_show_copyright = html_use_index = False
