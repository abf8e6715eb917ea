import gzip
from contextlib import closing
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest
from support.mock_sources import Reply

import xgkit as xk
from xgkit.downloading import http
from xgkit.downloading.remote_files import Site

PATH = "/getLeagueData/EPL/2023"


def fetch():
    return xk.download("EPL", 2023, source="understat").fetched[0].read_bytes()


@pytest.fixture
def sleeps(quick, monkeypatch):
    slept = []
    monkeypatch.setattr(http.time, "sleep", slept.append)
    return slept


def test_the_request_is_honest_and_has_the_header_that_understat_needs(quick, tmp_path):
    assert fetch() == quick.files[PATH]
    assert quick.requests[0].headers["user-agent"].startswith(f"xgkit/{xk.__version__} ")
    with closing(http.Client(quick.url, tmp_path / "pace")) as client:  # noqa: SIM117
        with pytest.raises(xk.DownloadError, match="404"):
            client.get(Site("without the header", quick.url, 0), PATH[1:])


def test_gzip_is_unpacked_even_if_unannounced(quick):
    quick.script(PATH, Reply(body=gzip.compress(quick.files[PATH])))
    assert fetch() == quick.files[PATH]


def test_a_redirect_is_followed_but_not_for_ever(quick):
    quick.files["/getElsewhere"] = quick.files[PATH]
    quick.script(PATH, *[Reply(302, headers={"Location": PATH})] * 6)
    with pytest.raises(xk.DownloadError, match="redirects more than 5"):
        fetch()
    quick.script(PATH, Reply(302, headers={"Location": "/getElsewhere"}))
    assert fetch() == quick.files[PATH]
    assert quick.paths() == [PATH] * 7 + ["/getElsewhere"]


@pytest.mark.parametrize(
    "fault",
    [Reply(429), Reply(503), Reply(cut=True), Reply(stall=True), Reply(body=b"\x1f\x8b\x08")],
    ids=["429", "503", "cut", "stall", "bad gzip"],
)
def test_passing_faults_are_retried_a_few_times(quick, cache, monkeypatch, fault):
    if fault.stall:
        monkeypatch.setattr(http, "TIMEOUT", 0.1)
    quick.script(PATH, *[fault] * 5)
    with pytest.raises(xk.DownloadError, match="each of 4 tries"):
        fetch()
    assert not (cache / "understat").exists()
    monkeypatch.setattr(http, "TIMEOUT", 1)
    assert fetch() == quick.files[PATH]


@pytest.mark.parametrize("status", [300, 403, 404])
def test_lasting_faults_are_not_retried(quick, status):
    quick.script(PATH, Reply(status))
    with pytest.raises(xk.DownloadError, match=f"HTTP {status}"):
        fetch()
    assert quick.paths() == [PATH]


def test_retry_after_is_honoured_as_seconds_or_a_date(quick, sleeps):
    date = format_datetime(datetime.now(UTC) + timedelta(seconds=100), usegmt=True)
    quick.script(PATH, *[Reply(429, headers={"Retry-After": wait}) for wait in (7, date, "soon")])
    fetch()
    assert sleeps == [7, pytest.approx(80, abs=20), 0]


def test_a_long_retry_after_ends_the_download(quick, sleeps):
    quick.script(PATH, Reply(503, headers={"Retry-After": 86400}))
    with pytest.raises(xk.DownloadError, match="86,400 seconds"):
        xk.download("EPL", [2023, 2024], source="understat")
    assert (sleeps, quick.paths()) == ([], [PATH])


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_an_answer_is_bounded_before_and_after_unpacking(quick, monkeypatch, pack):
    monkeypatch.setattr(http, "MAX_RESPONSE_BYTES", 100_000)
    quick.script(PATH, Reply(body=pack(b" " * 1_000_000)))
    with pytest.raises(xk.DownloadError, match="over the limit"):
        fetch()


def test_a_password_in_the_base_url_is_never_shown(quick):
    with pytest.raises(xk.DownloadError, match="404") as caught:
        xk.download("EPL", 2020, base_url=quick.url.replace("//", "//me:secret@"))
    assert "secret" not in str(caught.value)
