package tasks_test

var balanceOracles = oracles{}
