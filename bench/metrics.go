package main

func metricComparisons() []comparison { return nil }
