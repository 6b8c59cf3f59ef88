// The little of WebGL's plumbing that the renderer needs.
type Gl = WebGL2RenderingContext;

export class Program {
  private readonly program: WebGLProgram;
  private readonly places = new Map<string, WebGLUniformLocation | null>();

  constructor(
    private readonly gl: Gl,
    vertex: string,
    fragment: string,
  ) {
    this.program = gl.createProgram();
    const logs = [[gl.VERTEX_SHADER, vertex] as const, [gl.FRAGMENT_SHADER, fragment] as const].map(
      ([kind, source]) => {
        const shader = gl.createShader(kind);
        if (!shader) return '';
        gl.shaderSource(shader, source);
        gl.compileShader(shader);
        gl.attachShader(this.program, shader);
        return gl.getShaderInfoLog(shader);
      },
    );
    gl.linkProgram(this.program);
    if (!gl.getProgramParameter(this.program, gl.LINK_STATUS) && !gl.isContextLost())
      throw new Error([...logs, gl.getProgramInfoLog(this.program)].join('\n'));
  }

  use(): void {
    this.gl.useProgram(this.program);
  }

  /** Sets a float, or a vector of up to four. */
  set(name: string, ...values: number[]): void {
    const setter = (['uniform1fv', 'uniform2fv', 'uniform3fv', 'uniform4fv'] as const)[
      values.length - 1
    ];
    if (setter) this.gl[setter](this.placeOf(name), values);
  }

  bind(name: string, unit: number, texture: WebGLTexture | null): void {
    this.gl.activeTexture(this.gl.TEXTURE0 + unit);
    this.gl.bindTexture(this.gl.TEXTURE_2D, texture);
    this.gl.uniform1i(this.placeOf(name), unit);
  }

  private placeOf(name: string): WebGLUniformLocation | null {
    if (!this.places.has(name))
      this.places.set(name, this.gl.getUniformLocation(this.program, name));
    return this.places.get(name) ?? null;
  }
}

/** Bilinear, with four bytes a pixel. */
export function makeTexture(gl: Gl, width: number, height: number, bytes: Uint8Array | null) {
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
  return texture;
}
