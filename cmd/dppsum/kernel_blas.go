package main

import "dppsum/internal/linalg"

// The command owns its process, so it may choose the BLAS that gonum uses.
func init() { linalg.UseInGonum() }
