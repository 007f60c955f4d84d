"""Usage: paddle_reference.py IMAGE. Prints what PP-OCRv6 small reads, and then the CPU seconds that it took."""

import sys
import time

from rapidocr import RapidOCR

ONE_THREAD = {"EngineConfig.onnxruntime.intra_op_num_threads": 1, "Global.log_level": "error"}

reader = RapidOCR(params=ONE_THREAD)
start = time.process_time()
lines: tuple[str, ...] = reader(sys.argv[1]).txts or ()
print(*lines, time.process_time() - start, sep="\n")
