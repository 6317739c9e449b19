"""The command line: python -m pyclust METHOD FILE [options]. It holds no clustering of its own.

main           runs one command, and turns errors into messages
arguments      the options
selection      which columns and rows of the file to use, and as what
distance_file  a file that holds the distances between its rows
places         latitudes and longitudes
weights        how much each column counts
recipe         from rows to what the method takes
features       fitting that recipe to the selected rows
fitting        running the method, and choosing k or eps
radius      choosing eps
scores         the indices that are reported
model          a result, with what new rows need to know of its table
nearness       a row's distance from its cluster
assign         new rows: their labels, distances and marks
saved          a model's file, and the assign command
bare_result    a model for a result that was saved with no table
job            all of that, for one command
summary        the text that is printed, with rounds and wording
outputs        JSON
labelled       the labelled CSV
plots          the picture
progress       the line that shows while a long command runs
oracle         the oracle's commands
"""
