packages: [packages/*, apps/*, tooling/*, examples]

allowBuilds:
  "@vscode/vsce-sign": false
  esbuild: false
  koffi: false
  pnpm: true
  webgpu: true
permissions:
  tsdown:
    skills: false

# Before npm builds a package from git, it installs all the devDependencies of the root. So the root's package.json
# lists only what that build needs, and the other tools are hoisted from tooling/toolchain.
publicHoistPattern:
  - "@biomejs/biome"
  - "@changesets/cli"
  - "@ndrange/testing"
  - "@types/node"
  - fast-check
  - pnpm
  - turbo
  - typescript
  - vitest
