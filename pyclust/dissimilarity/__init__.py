"""The dissimilarities of lessons/, as the library takes them.

measure        how a formula is kept apart from the check of its input
distances      the functions of two items (edit_bits: edit distance, a row at a time)
scaling        Scaler and Mahalanobis
kinds          the kinds of attribute
schema         the kinds of a table's columns
gower          Gower (gower_packed: from one row to many at speed)
vdm            vdm and MinkovDM
metrics        from a name or a function to a measure
matrix         every distance, stored
"""
