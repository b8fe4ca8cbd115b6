// WebAssembly has one instruction set, so there is nothing to compile again.
