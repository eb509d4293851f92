PYTHON ?= python3
BIN := .venv/bin
WHEEL := $(CURDIR)/.venv/wheel
SOURCES := pyproject.toml setup.py CMakeLists.txt constraints.txt $(wildcard requirements*.txt msg/* srv/*)

# Debian packages. Open3D needs the graphics libraries even where it draws nothing.
RUN_PACKAGES := g++ python3-venv python3-dev espeak-ng alsa-utils
TEST_PACKAGES := iproute2 nftables libfreenect-bin libgl1 libegl1 libgomp1 libgfortran5 libusb-1.0-0 chromium

# ROS's wheels set this for the Python that they are installed in, and it would break ours.
unexport _ROS_WHEELS_BOOTSTRAP_COMPLETE

.PHONY: demo test lint models wheel-check bench soak settings

demo: .venv/with-run
	$(BIN)/segcap demo

test: lint wheel-check
	scripts/isolated $(BIN)/pytest $(PYTEST_ARGS)

models: .venv/with-test
	$(BIN)/segcap prepare --set quality=best

wheel-check: models
	scripts/install-wheel $(WHEEL)
	PATH="$(WHEEL)/bin:$$PATH" scripts/isolated python -I -m pytest test/install

lint: .venv/with-test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/with-bench
	$(BIN)/segcap bench $(INPUT)

soak: models
	scripts/isolated $(BIN)/python scripts/soak.py $(INPUT)

settings: .venv/with-run
	$(BIN)/python scripts/write_settings.py

.venv/with-%: $(SOURCES)
	@if [ -n "$$ROS_DISTRO" ]; then \
		echo "ROS $$ROS_DISTRO is sourced, and must not mix with ROS's wheels: use a fresh shell, or colcon (docs/install.md)." >&2; \
		exit 2; fi
	scripts/system-packages $(RUN_PACKAGES) $(if $(filter test,$*),$(TEST_PACKAGES))
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install -c constraints.txt -e '.$(if $(filter run,$*),,[$*])'
	touch $@ .venv/with-run
