"""Times reach against pixi and mise. docs/performance.md describes the method."""
