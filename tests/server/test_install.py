"""The wheel carries the whole product."""

import re
import subprocess
import sys
import zipfile

import httpx

from tests.site import ROOT, Site


def test_a_wheel_serves_its_own_templates_and_static_files(tmp_path, monkeypatch):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    installed = tmp_path / "site-packages"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(installed)
    # A mark that the checkout's copy lacks.
    (installed / "dragonworld/templates/404.html").write_text("From the wheel")
    monkeypatch.chdir(tmp_path)
    with (
        Site(tmp_path / "world", PYTHONPATH=str(installed)) as site,
        httpx.Client(base_url=site.url, trust_env=False) as web,
    ):
        assert web.get("/nowhere/").text == "From the wheel"
        pages = [web.get(path) for path in ("/", "/battles/", "/techniques/", site.first_gm_link)]
        assert [page.status_code for page in pages] == [200] * 4
        files = set(re.findall(r'"(/static/[^"#]+)', "".join(page.text for page in pages)))
        assert {web.get(file).status_code for file in files} == {200}
