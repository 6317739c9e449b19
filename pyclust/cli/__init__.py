"""The command line: python -m pyclust METHOD FILE [options]. It holds no clustering of its own.

main           runs one command, and turns errors into messages
arguments      the options
selection      which columns and rows of the file to use, and as what
distance_file  a file that holds the distances between its rows
places         latitudes and longitudes
weights        how much each column counts
features       from the selected rows to what the method takes
fitting        running the method, and choosing k or eps
radius      choosing eps
scores         the indices that are reported
assign         new rows: their labels and distances
job            all of that, for one command
summary        the text that is printed, with rounds and wording
outputs        JSON
labelled       the labelled CSV
plots          the picture
progress       the line that shows while a long command runs
oracle         the oracle's commands
"""
