"""Times Python's libraries on the cases of cases.ts, and prints a line of JSON for each.

The arguments are `opencl` or `cuda`, a regular expression for the names of the cases, and then the lengths.
"""
import ctypes
import functools
import json
import re
import statistics
import sys
import time
from pathlib import Path

import numpy as np


def measure(library, name, length, synchronize, run, prepare=lambda: None):
    """The same sampling as in measure.ts."""

    def time_run():
        prepare()
        synchronize()
        start = time.perf_counter()
        run()
        synchronize()
        return 1000 * (time.perf_counter() - start)

    time_run()
    times = []
    while len(times) < 200 and sum(times) < 200:
        times.append(time_run())
    result = {"library": library, "name": name, "length": length, "milliseconds": statistics.median_low(times)}
    print(json.dumps(result), flush=True)


class Inputs:
    def __init__(self, length):
        generator = np.random.default_rng(1)
        self.length = length
        self.floats = generator.random(length, np.float32)
        self.keys = generator.integers(0, 2**32, length, np.uint32)
        self.indices = generator.permutation(length).astype(np.int32)
        self.signal = generator.random(2 * length, np.float32).view(np.complex64)
        self.side = round((length / 3) ** 0.5)
        self.matrix = self.floats[: self.side**2].reshape(self.side, self.side)
        self.image_shape = (25, 40) if length == 1000 else (3125, length // 3125)


@functools.cache
def open_context():
    import pyopencl as cl

    return cl.Context(cl.get_platforms()[0].get_devices()[:1])


def open_queue():
    import pyopencl as cl

    return cl.CommandQueue(open_context())


def upload_arrays(queue, *arrays):
    from pyopencl.array import to_device

    return [to_device(queue, array) for array in arrays]


def list_pyopencl_cases(inputs):
    from pyopencl import algorithm, array, clrandom, elementwise, scan

    queue = open_queue()
    context = queue.context
    x, y, output, keys, indices = upload_arrays(queue, *[inputs.floats] * 3, inputs.keys, inputs.indices)
    counts = array.zeros(queue, 256, np.uint32)
    prefix_sum = scan.InclusiveScanKernel(context, np.float32, "a + b", neutral="0")
    sort = algorithm.RadixSort(context, "uint *keys", "keys[i]", ["keys"])
    sort_pairs = algorithm.RadixSort(context, "uint *keys, float *values", "keys[i]", ["keys", "values"])
    count = elementwise.ElementwiseKernel(context, "float *x, uint *counts", "atomic_inc(counts + (int)(x[i] * 256))")
    scatter = elementwise.ElementwiseKernel(context, "float *x, int *to, float *output", "output[to[i]] = x[i]")
    axpy = elementwise.ElementwiseKernel(context, "float *x, float *y", "y[i] = 2 * x[i] + y[i]")
    generator = clrandom.PhiloxGenerator(context, seed=1)
    return queue.finish, {
        "reduce": lambda: array.sum(x).get(),
        "scan": lambda: prefix_sum(x, output),
        "sort": lambda: sort(keys, key_bits=32),
        "sort with values": lambda: sort_pairs(keys, x, key_bits=32),
        "filter": lambda: algorithm.copy_if(x, "ary[i] < 0.5f")[1].get(),
        "histogram": lambda: count(x, counts.fill(0)),
        "gather": lambda: array.take(x, indices, out=output),
        "scatter": lambda: scatter(x, indices, output),
        "map": lambda: axpy(x, y),
        "uniform": lambda: generator.fill_uniform(output),
        "normal": lambda: generator.fill_normal(output),
    }


def load_library(name):
    library = ctypes.CDLL(str(Path(sys.prefix, "lib", name)))

    def call(function, *arguments):
        status = getattr(library, function)(*arguments)
        if status != 0:
            raise RuntimeError(f"{function} returned {status}")

    return call


def get_handle(resource):
    return ctypes.c_void_p(getattr(resource, "data", resource).int_ptr)


def list_clblast_cases(inputs):
    call = load_library("libclblast.so")
    queue = open_queue()
    x, y, a, b, c = upload_arrays(queue, inputs.floats, inputs.floats, *[inputs.matrix] * 3)
    (total,) = upload_arrays(queue, np.zeros(1, np.float32))
    size, real = ctypes.c_size_t, ctypes.c_float
    length, side, tail = size(inputs.length), size(inputs.side), (ctypes.byref(get_handle(queue)), None)
    row_major, no_transpose = 101, 111

    def describe(array, stride=size(1)):
        return get_handle(array), size(0), stride

    def compute_sum():
        call("CLBlastSsum", length, get_handle(total), size(0), *describe(x), *tail)
        total.get()

    def multiply_matrices():
        operands = (real(1), *describe(a, side), *describe(b, side), real(0), *describe(c, side))
        call("CLBlastSgemm", row_major, no_transpose, no_transpose, side, side, side, *operands, *tail)

    return queue.finish, {
        "reduce": compute_sum,
        "map": lambda: call("CLBlastSaxpy", length, real(2), *describe(x), *describe(y), *tail),
        "gemm": multiply_matrices,
    }


def list_clfft_cases(inputs):
    call = load_library("libclFFT.so")
    queue = open_queue()
    signal, spectrum = upload_arrays(queue, inputs.signal, inputs.signal)
    size, refer = ctypes.c_size_t, ctypes.byref
    forward, out_of_place = -1, 2
    call("clfftSetup", None)

    def plan_transform(lengths, batch_count):
        plan = size()
        call("clfftCreateDefaultPlan", refer(plan), get_handle(queue.context), len(lengths), (size * len(lengths))(*lengths))
        call("clfftSetResultLocation", plan, out_of_place)
        call("clfftSetPlanBatchSize", plan, size(batch_count))
        return lambda: call(
            "clfftEnqueueTransform", plan, forward, 1, refer(get_handle(queue)), 0, None, None,
            refer(get_handle(signal)), refer(get_handle(spectrum)), None,
        )

    return queue.finish, {
        "fft": plan_transform([1000], inputs.length // 1000),
        "fft in 2D": plan_transform(inputs.image_shape[::-1], 1),
    }


def list_pytorch_cases(inputs):
    import torch

    arrays = (*[inputs.floats] * 3, inputs.keys.view(np.int32), inputs.indices, inputs.matrix, inputs.signal)
    x, y, output, keys, indices, a, signal = [torch.from_numpy(array).cuda() for array in arrays]
    long_indices = indices.long()
    return torch.cuda.synchronize, {
        "copy": lambda: output.copy_(x),
        "reduce": lambda: x.sum().item(),
        "argmin": lambda: x.argmin().item(),
        "scan": lambda: torch.cumsum(x, 0, out=output),
        "sort": lambda: torch.sort(keys, stable=True),
        "sort with values": lambda: torch.sort(keys, stable=True),
        "filter": lambda: x[x < 0.5],
        "histogram": lambda: torch.histc(x, 256, 0, 1),
        "gather": lambda: torch.index_select(x, 0, indices, out=output),
        "scatter": lambda: output.scatter_(0, long_indices, x),
        "map": lambda: torch.add(y, x, alpha=2, out=y),
        "uniform": lambda: output.uniform_(),
        "normal": lambda: output.normal_(),
        "gemm": lambda: a @ a,
        "fft": lambda: torch.fft.fft(signal.view(-1, 1000)),
        "fft in 2D": lambda: torch.fft.fft2(signal.view(inputs.image_shape)),
    }


LIBRARIES = {
    "opencl": {"PyOpenCL": list_pyopencl_cases, "CLBlast": list_clblast_cases, "clFFT": list_clfft_cases},
    "cuda": {"PyTorch": list_pytorch_cases},
}

for inputs in map(Inputs, map(int, sys.argv[3:])):
    for library, list_cases in LIBRARIES[sys.argv[1]].items():
        try:
            synchronize, cases = list_cases(inputs)
        except (ImportError, OSError) as error:
            print(f"{library} is missing: {error}", file=sys.stderr)
            continue
        for name, run in cases.items():
            if not re.search(sys.argv[2], name):
                continue
            try:
                measure(library, name, inputs.length, synchronize, run)
            except Exception as error:
                print(f"{library} failed {name}: {error}", file=sys.stderr)
