"""What every chapter shares. No clustering happens here, so a first reading can skip it.

errors      the one exception
checks      turning what users pass as data into plain lists, or saying what is wrong with it
cells       the same for the cells of mixed tables
options     the same for numbers such as k, and for choices by name
containers  reading the arrays and data frames of other libraries
labels      numbering clusters and listing their members
order       the sorted-row order that makes results independent of how rows arrive
draws       seeded random draws
results     what results share
linear      small linear algebra
display     numbers, lists and tables as text for people
files       writing a file whole or not at all
"""
