package tasks_test

var pathOracles = oracles{}
