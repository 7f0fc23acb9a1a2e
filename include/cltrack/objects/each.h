/* Applies CLT_TYPED_ARG to each of up to 32 arguments, for C, which has no variadic templates. */
#ifndef CLTRACK_OBJECTS_EACH_H
#define CLTRACK_OBJECTS_EACH_H

#define CLT_EACH_ARG_(...)                                                                         \
    CLT_PICK_33_(__VA_ARGS__, CLT_ARGS_32_, CLT_ARGS_31_, CLT_ARGS_30_, CLT_ARGS_29_,              \
                 CLT_ARGS_28_, CLT_ARGS_27_, CLT_ARGS_26_, CLT_ARGS_25_, CLT_ARGS_24_,             \
                 CLT_ARGS_23_, CLT_ARGS_22_, CLT_ARGS_21_, CLT_ARGS_20_, CLT_ARGS_19_,             \
                 CLT_ARGS_18_, CLT_ARGS_17_, CLT_ARGS_16_, CLT_ARGS_15_, CLT_ARGS_14_,             \
                 CLT_ARGS_13_, CLT_ARGS_12_, CLT_ARGS_11_, CLT_ARGS_10_, CLT_ARGS_9_, CLT_ARGS_8_, \
                 CLT_ARGS_7_, CLT_ARGS_6_, CLT_ARGS_5_, CLT_ARGS_4_, CLT_ARGS_3_, CLT_ARGS_2_,     \
                 CLT_ARGS_1_, 0)                                                                   \
    (__VA_ARGS__)
#define CLT_COUNT_ARGS_(...)                                                                       \
    CLT_PICK_33_(__VA_ARGS__, 32, 31, 30, 29, 28, 27, 26, 25, 24, 23, 22, 21, 20, 19, 18, 17, 16,  \
                 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0)
#define CLT_PICK_33_(_1, _2, _3, _4, _5, _6, _7, _8, _9, _10, _11, _12, _13, _14, _15, _16, _17,   \
                     _18, _19, _20, _21, _22, _23, _24, _25, _26, _27, _28, _29, _30, _31, _32,    \
                     picked, ...)                                                                  \
    picked

#define CLT_ARGS_1_(x) CLT_TYPED_ARG(x)
#define CLT_ARGS_2_(x, ...) CLT_TYPED_ARG(x), CLT_ARGS_1_(__VA_ARGS__)
#define CLT_ARGS_3_(x, ...) CLT_TYPED_ARG(x), CLT_ARGS_2_(__VA_ARGS__)
#define CLT_ARGS_4_(x, ...) CLT_TYPED_ARG(x), CLT_ARGS_3_(__VA_ARGS__)
#define CLT_ARGS_5_(x, ...) CLT_TYPED_ARG(x), CLT_ARGS_4_(__VA_ARGS__)
#define CLT_ARGS_6_(x, ...) CLT_TYPED_ARG(x), CLT_ARGS_5_(__VA_ARGS__)
#define CLT_ARGS_7_(x, ...) CLT_TYPED_ARG(x), CLT_ARGS_6_(__VA_ARGS__)
#define CLT_ARGS_8_(x, ...) CLT_TYPED_ARG(x), CLT_ARGS_7_(__VA_ARGS__)
#define CLT_ARGS_9_(x, ...) CLT_TYPED_ARG(x), CLT_ARGS_8_(__VA_ARGS__)
#define CLT_ARGS_10_(x, ...) CLT_TYPED_ARG(x), CLT_ARGS_9_(__VA_ARGS__)
#define CLT_ARGS_11_(x, ...) CLT_TYPED_ARG(x), CLT_ARGS_10_(__VA_ARGS__)
#define CLT_ARGS_12_(x, ...) CLT_TYPED_ARG(x), CLT_ARGS_11_(__VA_ARGS__)
#define CLT_ARGS_13_(x, ...) CLT_TYPED_ARG(x), CLT_ARGS_12_(__VA_ARGS__)
#define CLT_ARGS_14_(x, ...) CLT_TYPED_ARG(x), CLT_ARGS_13_(__VA_ARGS__)
#define CLT_ARGS_15_(x, ...) CLT_TYPED_ARG(x), CLT_ARGS_14_(__VA_ARGS__)
#define CLT_ARGS_16_(x, ...) CLT_TYPED_ARG(x), CLT_ARGS_15_(__VA_ARGS__)
#define CLT_ARGS_17_(x, ...) CLT_TYPED_ARG(x), CLT_ARGS_16_(__VA_ARGS__)
#define CLT_ARGS_18_(x, ...) CLT_TYPED_ARG(x), CLT_ARGS_17_(__VA_ARGS__)
#define CLT_ARGS_19_(x, ...) CLT_TYPED_ARG(x), CLT_ARGS_18_(__VA_ARGS__)
#define CLT_ARGS_20_(x, ...) CLT_TYPED_ARG(x), CLT_ARGS_19_(__VA_ARGS__)
#define CLT_ARGS_21_(x, ...) CLT_TYPED_ARG(x), CLT_ARGS_20_(__VA_ARGS__)
#define CLT_ARGS_22_(x, ...) CLT_TYPED_ARG(x), CLT_ARGS_21_(__VA_ARGS__)
#define CLT_ARGS_23_(x, ...) CLT_TYPED_ARG(x), CLT_ARGS_22_(__VA_ARGS__)
#define CLT_ARGS_24_(x, ...) CLT_TYPED_ARG(x), CLT_ARGS_23_(__VA_ARGS__)
#define CLT_ARGS_25_(x, ...) CLT_TYPED_ARG(x), CLT_ARGS_24_(__VA_ARGS__)
#define CLT_ARGS_26_(x, ...) CLT_TYPED_ARG(x), CLT_ARGS_25_(__VA_ARGS__)
#define CLT_ARGS_27_(x, ...) CLT_TYPED_ARG(x), CLT_ARGS_26_(__VA_ARGS__)
#define CLT_ARGS_28_(x, ...) CLT_TYPED_ARG(x), CLT_ARGS_27_(__VA_ARGS__)
#define CLT_ARGS_29_(x, ...) CLT_TYPED_ARG(x), CLT_ARGS_28_(__VA_ARGS__)
#define CLT_ARGS_30_(x, ...) CLT_TYPED_ARG(x), CLT_ARGS_29_(__VA_ARGS__)
#define CLT_ARGS_31_(x, ...) CLT_TYPED_ARG(x), CLT_ARGS_30_(__VA_ARGS__)
#define CLT_ARGS_32_(x, ...) CLT_TYPED_ARG(x), CLT_ARGS_31_(__VA_ARGS__)

#endif
