import type { Context } from "ndrange";
import { flushGpu, gpuBufferOf, gpuDeviceOf, wrapGpuBuffer } from "ndrange/webgpu";
import { backgroundColor, computeScale, type StarRenderer, tints } from "./renderer.ts";
import code from "./stars.wgsl?raw";

const bodySize = 16;
const viewSize = 64;

/** The kernel's output buffer is the render pass's vertex buffer, so there is no readback. */
export function createGpuRenderer(context: Context, canvas: OffscreenCanvas): StarRenderer {
  const device = gpuDeviceOf(context);
  const format = navigator.gpu.getPreferredCanvasFormat();
  const surface = canvas.getContext("webgpu") as GPUCanvasContext;
  surface.configure({ device, format, alphaMode: "opaque" });
  const pipeline = createStarPipeline(device, format);
  const { STORAGE, VERTEX, UNIFORM, COPY_SRC, COPY_DST } = GPUBufferUsage;
  const view = device.createBuffer({ size: viewSize, usage: UNIFORM | COPY_DST });
  const entries = [{ binding: 0, resource: { buffer: view } }];
  const bindings = device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries });

  return {
    createBodies(data) {
      const buffer = device.createBuffer({ size: data.byteLength, usage: STORAGE | VERTEX | COPY_SRC | COPY_DST });
      device.queue.writeBuffer(buffer, 0, data);
      return wrapGpuBuffer(context, buffer);
    },

    async draw(bodies) {
      const count = bodies.size / bodySize;
      const { unit, radius } = computeScale(canvas, count);
      const sizes = [unit, radius].flatMap((pixels) => [(2 * pixels) / canvas.width, (2 * pixels) / canvas.height]);
      device.queue.writeBuffer(view, 0, Float32Array.of(...tints[0], 0, ...tints[1], 0, ...sizes, count / 2));

      const encoder = device.createCommandEncoder();
      const target = surface.getCurrentTexture().createView();
      const pass = encoder.beginRenderPass({
        colorAttachments: [{ view: target, clearValue: [...backgroundColor, 1], loadOp: "clear", storeOp: "store" }],
      });
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, bindings);
      pass.setVertexBuffer(0, gpuBufferOf(bodies).buffer);
      pass.draw(4, count);
      pass.end();
      flushGpu(context);
      device.queue.submit([encoder.finish()]);
      await Promise.all([context.queue.finish(), device.queue.onSubmittedWorkDone()]);
    },
  };
}

function createStarPipeline(device: GPUDevice, format: GPUTextureFormat): GPURenderPipeline {
  const module = device.createShaderModule({ code });
  const attributes: GPUVertexAttribute[] = [{ shaderLocation: 0, offset: 0, format: "float32x2" }];
  const additiveBlend: GPUBlendComponent = { srcFactor: "one", dstFactor: "one" };
  return device.createRenderPipeline({
    layout: "auto",
    primitive: { topology: "triangle-strip" },
    vertex: { module, buffers: [{ arrayStride: bodySize, stepMode: "instance", attributes }] },
    fragment: { module, targets: [{ format, blend: { color: additiveBlend, alpha: additiveBlend } }] },
  });
}
