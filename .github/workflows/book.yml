# Publishes the book on GitHub Pages. Untried: it has never run on GitHub, so it starts only by hand.
# First set Settings > Pages > Source to "GitHub Actions".
name: Publish the book (untried)

on: workflow_dispatch

concurrency: pages

jobs:
  build:
    runs-on: ubuntu-latest
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v7
      - uses: mamba-org/setup-micromamba@v3
        with:
          environment-file: environment.yml
      - run: ./memlab book --no-open
        shell: micromamba-shell {0}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: build/host/docs/html

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5
