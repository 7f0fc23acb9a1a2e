/* Blurs an RGBA picture with images and a sampler, and checks every pixel against the host's blur.
 */
#include <stdio.h>

#include <cltrack/cltrack.h>

#define WIDTH 96
#define HEIGHT 64

static const char *const source =
    "kernel void blur(read_only image2d_t in, write_only image2d_t out, sampler_t edge)\n"
    "{\n"
    "    int2 at = (int2)(get_global_id(0), get_global_id(1));\n"
    "    uint4 sum = 0;\n"
    "    for (int y = -1; y <= 1; y++)\n"
    "        for (int x = -1; x <= 1; x++)\n"
    "            sum += (2 - abs(x)) * (2 - abs(y)) * read_imageui(in, edge, at + (int2)(x, y));\n"
    "    write_imageui(out, at, sum / 16);\n"
    "}\n";

static unsigned char picture[HEIGHT][WIDTH][4];
static unsigned char blurred[HEIGHT][WIDTH][4];

static bool has_images(clt_device device, void *user)
{
    (void)user;
    return clt_device_capabilities(device)->images;
}

static cl_int blur_on_device(void)
{
    const cl_image_format rgba = {CL_RGBA, CL_UNSIGNED_INT8};
    clt_device device = clt_device_best(CLT_WITH(clt_device_filter, .accept = has_images));
    /* The guard releases the context, and so all that is made in it, on every way out. */
    CLT_SCOPED clt_context context = clt_context_create(&device, 1);
    clt_queue queue = clt_queue_create(context, device, 0);
    clt_kernel blur = clt_kernel_create(clt_program_build(context, source, NULL), "blur");
    clt_image in = clt_image_create_2d(context, CL_MEM_READ_ONLY, rgba, WIDTH, HEIGHT, picture);
    clt_image out = clt_image_create_2d(context, CL_MEM_WRITE_ONLY, rgba, WIDTH, HEIGHT, blurred);
    clt_sampler edge =
        clt_sampler_create(context, false, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST);

    clt_queue_write_image(queue, in, NULL);
    clt_queue_launch(queue, blur, CLT_RANGE(WIDTH, HEIGHT), in, out, edge);
    return clt_queue_read_image(queue, out, NULL);
}

static int clamp(int value, int limit)
{
    if (value < 0)
        return 0;
    return value < limit ? value : limit - 1;
}

static int blur_on_host(int x, int y, int channel)
{
    int sum = 0;
    for (int dy = -1; dy <= 1; dy++) {
        for (int dx = -1; dx <= 1; dx++)
            sum += (dx ? 1 : 2) * (dy ? 1 : 2) *
                   picture[clamp(y + dy, HEIGHT)][clamp(x + dx, WIDTH)][channel];
    }
    return sum / 16;
}

int main(void)
{
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        int x = i % WIDTH;
        int y = i / WIDTH;
        picture[y][x][0] = (x / 8 + y / 8) % 2 ? 255 : 0;
        picture[y][x][1] = (unsigned char)(x * y);
        picture[y][x][2] = (unsigned char)(x ^ y);
        picture[y][x][3] = 255;
    }
    if (blur_on_device() != CL_SUCCESS) {
        puts(clt_last_error()->message);
        return 1;
    }
    int right = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        bool is_right = true;
        for (int channel = 0; channel < 4; channel++)
            is_right &= blurred[i / WIDTH][i % WIDTH][channel] ==
                        blur_on_host(i % WIDTH, i / WIDTH, channel);
        right += is_right;
    }
    printf("%d of %d pixels are right\n", right, WIDTH * HEIGHT);
    return right == WIDTH * HEIGHT ? 0 : 1;
}
