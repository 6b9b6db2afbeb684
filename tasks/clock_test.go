package tasks_test

var clockOracles = oracles{}
