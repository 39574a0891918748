; What the Script-Fu tests share.

(define (check what expected actual)
  (if (not (equal? expected actual))
      (error what "should be" expected "but is" actual)))

(define (contains? text part)
  (let loop ((start 0))
    (let ((end (+ start (string-length part))))
      (and (<= end (string-length text))
           (or (string=? (substring text start end) part) (loop (+ start 1)))))))

(define (layers-of image) (vector->list (car (gimp-image-get-layers image))))
(define (name-of item) (car (gimp-item-get-name item)))
(define (image-count) (vector-length (car (gimp-get-images))))

(define (add-layer image name)
  (let* ((grey (= (car (gimp-image-get-base-type image)) GRAY))
         (layer (car (gimp-layer-new image name
                                     (car (gimp-image-get-width image))
                                     (car (gimp-image-get-height image))
                                     (if grey GRAY-IMAGE RGB-IMAGE) 100 LAYER-MODE-NORMAL))))
    (gimp-image-insert-layer image layer 0 0)
    (gimp-drawable-fill layer FILL-WHITE)
    layer))

; Calls (test image layer) on a new white image.
(define (with-image side type test)
  (let ((image (car (gimp-image-new side side type))))
    (test image (add-layer image "Portrait"))
    (gimp-image-delete image)))

; The message with which the call fails, or "" if it does not.
(define (failure-of call)
  (call/cc
   (lambda (return)
     (let ((usual *error-hook*))
       (set! *error-hook* (lambda (message . rest) (set! *error-hook* usual) (return message)))
       (call)
       (set! *error-hook* usual)
       ""))))

(define (check-refused image reason call)
  (let ((layers (layers-of image)) (images (image-count)))
    (gimp-image-clean-all image)
    (let ((message (failure-of call)))
      (if (not (contains? message reason))
          (error "The refusal should say" reason "but says" message)))
    (check "the layers after a refusal" layers (layers-of image))
    (check "the image's dirtiness" FALSE (car (gimp-image-is-dirty image)))
    (check "the number of images" images (image-count))))
