package main

func (b *bench) kernel() {}
