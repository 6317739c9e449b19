"""Gaussian mixtures, as the library fits them. The method is in lessons/em.py.

mixture   the entry point and its result
fit       the checks, the restarts, and the way back to the caller's units
steps     EM's steps on a space, with a noise component
shapes    covariance shapes, and regularisation
starts    where to start the loop
"""
