"""Sweeps: one scene over a grid of parameters and seeds."""
