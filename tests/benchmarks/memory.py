"""Peak memory, on any system."""

import sys


def peak_megabytes():
    if sys.platform == "linux":  # getrusage would report a larger parent's peak
        with open("/proc/self/status", encoding="ascii") as status:  # noqa: PTH123
            return next(int(line.split()[1]) for line in status if "VmHWM" in line) / 1000
    import psutil

    usage = psutil.Process().memory_info()
    return getattr(usage, "peak_wset", usage.rss) / 1e6
