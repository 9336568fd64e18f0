// Package kernelgen holds the programs that write the solver's AVX2 assembly with avo, a folder for each engine.
// It is a module of its own so that puzzlec does not depend on avo. After a change, run "go generate ./..." here and
// commit what it writes.
package kernelgen
