import math

from hypothesis import given
from hypothesis import strategies as st

from segcap.sources.pairing import StampPairer


def paired(leads, partners, pairer=None):
    """Streams of (item, stamp, arrival), fed in order of arrival."""
    pairer, pairs = pairer or StampPairer(0.05, 1.0), []
    events = [(*entry, pairer.add_lead) for entry in leads] + [
        (*entry, pairer.add_partner) for entry in partners
    ]
    for item, stamp, arrival, add in sorted(events, key=lambda event: event[2]):
        add(item, stamp, arrival)
        pairs += pairer.ready(arrival)
    return pairs + pairer.ready(math.inf)


def stream(count=60, skew=0.0, delay=0.0, start=100.0):
    return [(index, start + index / 30 + skew, index / 30 + delay) for index in range(count)]


@given(st.floats(-0.012, 0.012), st.floats(-0.2, 0.2))
def test_each_frame_gets_its_own_depth_despite_jitter_and_delay(skew, delay):
    assert paired(stream(), stream(skew=skew, delay=delay)) == [
        (index, index) for index in range(60)
    ]


@given(st.sets(st.integers(0, 59)))
def test_no_frame_is_lost_or_given_distant_depth(missing):
    pairs = paired(stream(), [entry for entry in stream() if entry[0] not in missing])
    assert [lead for lead, _ in pairs] == list(range(60))
    assert all(
        partner == lead or (lead in missing and (partner is None or abs(partner - lead) == 1))
        for lead, partner in pairs
    )


def test_zero_stamps_pair_by_arrival():
    leads, partners = (
        [(index, 0, arrival) for index, _, arrival in stream(delay=delay)] for delay in (0, 0.004)
    )
    assert paired(leads, partners) == [(index, index) for index in range(60)]


def test_another_clock_pairs_by_arrival_and_its_skew_is_measured():
    pairer = StampPairer(0.05, 1.0)
    assert paired(stream(), stream(skew=0.71, delay=0.002), pairer) == [
        (index, index) for index in range(60)
    ]
    assert pairer.by_arrival
    assert round(pairer.skew, 1) == 0.7


def test_a_loop_does_not_pair_with_the_last_pass():
    def twice(delay):
        return stream(delay=delay) + [
            (item + 60, stamp, arrival + 2) for item, stamp, arrival in stream(delay=delay)
        ]

    assert paired(twice(0), twice(0.005)) == [(index, index) for index in range(120)]


def test_frames_stop_waiting_once_depth_has_stopped():
    pairer = StampPairer(0.05, 1.0)
    for item, stamp, arrival in stream(90):
        pairer.add_lead(item, stamp, arrival)
        latest = pairer.ready(arrival)
    assert latest[-1][0] >= 88
