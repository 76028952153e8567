name: Page

# Publishes the studio once CI has passed on main. In the repository's settings, the source of Pages must be GitHub Actions.
on:
  workflow_run:
    workflows: [CI]
    types: [completed]
    branches: [main]

permissions:
  contents: read

concurrency: page

jobs:
  publish:
    if: github.event.workflow_run.conclusion == 'success' && github.event.workflow_run.event == 'push'
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
        with:
          ref: ${{ github.event.workflow_run.head_sha }}
      - run: scripts/build_studio.sh
      - run: install -D target/seatrial.html target/page/index.html
      - uses: actions/upload-pages-artifact@v5
        with:
          path: target/page
      - id: deploy
        uses: actions/deploy-pages@v5
