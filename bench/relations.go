package main

func relationComparisons() []comparison { return nil }
