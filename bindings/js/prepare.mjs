// Builds the npm package's files into dist/, at the root of the repository. npm runs this when it installs from git.
// CMAKE_ARGS in the environment adds options for CMake, separated by spaces.
import { spawnSync } from "node:child_process";
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import process from "node:process";
import { URL, fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("../..", import.meta.url));

const ADVICE = `Throng compiles its WebAssembly as it installs from git. That needs CMake 3.21 or later, make (Ninja on
Windows), and a clang on the PATH that can link for wasm32-wasi.
  Debian 12: apt-get install cmake make clang lld wasi-libc libclang-rt-14-dev-wasm32
  Elsewhere: put the bin folder of wasi-sdk first on the PATH.
The tarball from "scripts/package npm" needs none of these.`;

function run(problem, program, ...parameters) {
  if (spawnSync(program, parameters, { stdio: "inherit" }).status !== 0) throw new Error(problem);
}

function buildModule(folder) {
  const probe = join(folder, "probe.c");
  writeFileSync(probe, "#include <stdlib.h>\nint main(void) { return EXIT_SUCCESS; }\n");
  run(ADVICE, "clang", "--target=wasm32-wasi", probe, "-o", join(folder, "probe.wasm"));

  const options = [
    `--toolchain=${join(root, "cmake/wasm.cmake")}`,
    ...(process.platform === "win32" ? ["-GNinja"] : []),
    ...(process.env.CMAKE_ARGS?.match(/\S+/g) ?? []),
  ];
  run(ADVICE, "cmake", "-S", root, "-B", folder, ...options);
  const jobs = process.env.CMAKE_BUILD_PARALLEL_LEVEL || String(cpus().length || 1);
  run("throng.wasm did not compile.", "cmake", "--build", folder, "--target", "throng_wasm", "-j", jobs);
  return join(folder, "throng.wasm");
}

const folder = mkdtempSync(join(tmpdir(), "throng-"));
try {
  const module = buildModule(folder);
  const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
  const options = ["--project", join(root, "bindings/js"), "--outDir", join(root, "dist")];
  run("The TypeScript did not compile.", process.execPath, tsc, ...options);
  copyFileSync(module, join(root, "dist/throng.wasm"));
} catch (error) {
  process.stderr.write(`${error.message}\n`);
  process.exitCode = 1;
} finally {
  rmSync(folder, { recursive: true });
}
