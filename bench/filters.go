package main

func filterComparisons() []comparison { return nil }
