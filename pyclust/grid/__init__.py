"""Grid methods: the entry points and results of dense_grid and clique. lessons/ has the methods."""
