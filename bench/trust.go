package main

func trustComparisons() []comparison { return nil }
