PYTHON ?= python3
BIN = .venv/bin
UV = build/uv/bin/uv
# Python compiles the modules that it uses by itself, which is quicker than letting pip compile them all.
INSTALL = env PIP_COMPILE=false $(BIN)/pip install --disable-pip-version-check -e
# The dots engine is compiled at install, so a change to it needs a new install.
INPUTS = pyproject.toml setup.py $(wildcard src/parlour/games/dots/engine/*.py src/parlour/games/dots/engine/*.pxd)
# A compiled module whose source has since gone would still be loaded, and fail.
CLEAN = rm -f src/parlour/games/dots/engine/*.so

.PHONY: play web test lint browsers-check wheel-check lowest-check windows-check benchmark-tools

play: .venv/play
	@$(BIN)/parlour || [ $$? = 130 ]  # ^C is a way to leave, and no failure

web: .venv/web
	@$(BIN)/parlour serve --web 8080 $(FLAGS)

test: lint
	@tools/need tmux=tmux ssh=openssh-client ngircd=ngircd inspircd=inspircd atheme-services=atheme-services znc=znc \
		mandoc=mandoc setpriv=util-linux prlimit=util-linux /usr/share/dict/scowl=scowl caddy=caddy \
		chromium-headless-shell=chromium-headless-shell /usr/share/terminfo/t/tmux-256color=ncurses-term
	@tools/need /usr/share/dict/french=wfrench /usr/share/dict/ngerman=wngerman /usr/share/dict/spanish=wspanish
	env -u PYTHONDONTWRITEBYTECODE $(BIN)/pytest -q -n 4 --dist loadfile --no-loadscope-reorder

lint: .venv/dev node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m tools.browser_types --check
	node_modules/.bin/biome check
	node_modules/.bin/tsc
	node tools/check_features.mjs

browsers-check: .venv/dev build/gecko/bin/geckodriver
	@tools/need firefox-esr=firefox-esr WebKitWebDriver=webkit2gtk-driver xvfb-run=xvfb xauth=xauth
	PATH=$(CURDIR)/build/gecko/bin:$$PATH $(BIN)/pytest -q tests/web/other_browsers.py

build/gecko/bin/geckodriver:
	micromamba create -q -y -p $(CURDIR)/build/gecko -c conda-forge geckodriver

wheel-check: $(UV)
	@tools/need git=git tmux=tmux
	UV=$(CURDIR)/$(UV) UV_PYTHON=$(PYTHON) tools/check_wheel

lowest-check: $(UV)
	UV=$(CURDIR)/$(UV) UV_PYTHON=$(PYTHON) tools/check_lowest

$(UV):
	$(PYTHON) -m pip install -q --disable-pip-version-check --target build/uv uv

windows-check: .venv/dev
	tools/check_windows

benchmark-tools: .venv/dev
	@tools/need /usr/games/dab=bsdgames /usr/share/dict/french=wfrench ngircd=ngircd inspircd=inspircd \
		tmux=tmux /usr/share/fonts/truetype/dejavu=fonts-dejavu-core

$(BIN)/pip:
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null || tools/need /usr/share/doc/python3-venv=python3-venv
	@tools/step "Making a virtual environment" $(PYTHON) -m venv .venv

.venv/play: $(INPUTS) | $(BIN)/pip
	@$(CLEAN)
	@tools/step "Compiling the dots engine, once, in about 15 seconds" $(INSTALL) .
	@$(BIN)/python -m compileall -q src
	@touch $@

.venv/web: .venv/play
	@tools/step "Adding the hall's libraries" $(INSTALL) '.[ssh,web]'
	@touch $@

node_modules/.installed: package.json
	@tools/need npm=npm
	npm install --silent --no-package-lock --no-audit --no-fund
	@touch $@

.venv/dev: $(INPUTS) | $(BIN)/pip
	@$(CLEAN)
	@tools/step "Installing Parlour and the tools that test it" $(INSTALL) '.[dev]'
	@$(BIN)/python -m compileall -q src
	@touch .venv/play .venv/web $@
