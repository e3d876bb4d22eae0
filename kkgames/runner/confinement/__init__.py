"""The confined Python: Pyodide, which is CPython built for WebAssembly, under Deno."""
