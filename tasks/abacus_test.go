package tasks_test

var abacusOracles = oracles{}
