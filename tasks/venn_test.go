package tasks_test

var vennOracles = oracles{}
