// Package heap readies the heap for the large files that a command line names. It does so when it
// is initialised, which by the order of import paths is before the libraries fill their tables.
package heap
