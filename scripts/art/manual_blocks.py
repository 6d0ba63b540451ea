"""Cuts the Rust blocks out of the manual, and compiles them with the scenes in manual/. Run alone, it lints them."""

import os
import re
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")).resolve()
BLOCKS = TARGET / "manual"
PROGRAM = "manual_scenes"


def cut_blocks() -> list[str]:
    """Writes the Rust block that follows each picture as NAME.rs, and any shader before it. Returns the names."""
    names = []
    BLOCKS.mkdir(parents=True, exist_ok=True)
    pattern = r"\]\(pictures/([\w-]+)\.png\)\n\n(?:```wgsl\n(// (\S+)\n[^`]*)```\n\n)?```rust\S*\n(.*?)```"
    for page in sorted(ROOT.glob("docs/*.md")):
        for name, shader, shader_file, code in re.findall(pattern, page.read_text("utf-8"), re.DOTALL):
            (BLOCKS / f"{name}.rs").write_text(code, "utf-8")
            if shader:
                (BLOCKS / shader_file).write_text(shader, "utf-8")
            names.append(name)
    return names


def cargo_with_scenes(*words: str) -> None:
    """Runs Cargo with the scenes as one more example, which is there only for that run."""
    source = ROOT / f"examples/{PROGRAM}.rs"
    source.write_text('//! Temporary.\n#[path = "../scripts/art/manual/mod.rs"]\nmod scenes;\nuse scenes::main;\n')
    try:
        command = [os.environ.get("CARGO", "cargo"), *words]
        subprocess.run(command, cwd=ROOT, env={**os.environ, "MANUAL_BLOCKS": str(BLOCKS)}, check=True)
    finally:
        source.unlink()


if __name__ == "__main__":
    cut_blocks()
    cargo_with_scenes("clippy", "--locked", f"--example={PROGRAM}", "--", "-D", "warnings")
