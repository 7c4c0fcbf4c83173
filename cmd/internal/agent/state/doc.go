// Package state works out what each agent is doing from the events it sends.
//
// A [Session] folds events into facts, and one decision table reads a phase
// from the facts and the clock. A [Table] holds many sessions, evicts them and
// knows which changed. Both are pure: time is an argument, in milliseconds
// since the epoch. A [Store] adds the lock and the real clock.
//
// Prompts, tool arguments, outputs and error messages never get past
// [ParseEvent].
package state
